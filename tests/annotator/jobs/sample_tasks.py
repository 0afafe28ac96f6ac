import errno

from annotator.jobs.running import cancel_job, task
from annotator.jobs.waiting import fan_out
from extraction.errors import TablegoldError


@task()
def double(progress, *, number):
    if number < 0:
        raise TablegoldError(f"{number} is negative.")
    progress.log(f"Doubling {number}")
    return {"number": 2 * number}


@task()
def double_all(progress, *, numbers):
    results = fan_out(progress, double, [{"number": number} for number in numbers])
    return {"numbers": [result["number"] for result in results]}


@task()
def cancel_itself(progress):
    cancel_job(progress.job)
    progress.log("Still here")
    return {"finished": True}


@task()
def fill_the_disk(progress):
    raise OSError(errno.ENOSPC, "No space left on device")
