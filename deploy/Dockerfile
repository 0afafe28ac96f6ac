# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.14-slim AS web

ENV PYTHONUNBUFFERED=1 TABLEGOLD_HOME=/data
COPY . /src
RUN pip install --no-cache-dir -c /src/deploy/constraints.txt /src \
    && useradd --system --create-home --uid 10001 tablegold \
    && install -d -o tablegold -m 700 /data

USER tablegold
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["tablegold"]
CMD ["serve", "--host", "0.0.0.0", "--no-worker"]


FROM web AS worker

USER root
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        chromium chromium-driver chromium-sandbox fonts-noto-cjk fonts-noto-core \
    && rm -rf /var/lib/apt/lists/*

USER tablegold
CMD ["worker"]
