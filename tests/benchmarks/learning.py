"""What the learning loop saves: labels, actions and wrong gold; and the speed of its pages."""

from tests.reference import reference_data
from tests.servers import scratch_django


def run():
    data = reference_data()
    with scratch_django():
        from tests.benchmarks.spending import pages, planting, savings, sweeping

        verdicts, roles = data / "wang-hu/gold.jsonl.gz", data / "cells/imtqa.jsonl.gz"
        return {
            **savings.for_verdicts(verdicts),
            **savings.for_roles(roles),
            **sweeping.count_actions(verdicts),
            **planting.find_flips(verdicts),
            **pages.time_pages(pages.large_project()),
        }
