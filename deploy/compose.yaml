# Needs TABLEGOLD_DOMAIN and POSTGRES_PASSWORD, in the environment or in deploy/.env.
name: tablegold

x-app: &app
  restart: unless-stopped
  init: true
  environment:
    TABLEGOLD_URL: https://${TABLEGOLD_DOMAIN:?Set it to the public name of the server}
    TABLEGOLD_LOG_LEVEL: INFO
    DATABASE_URL: postgres://tablegold:${POSTGRES_PASSWORD:?Set it to letters and digits}@postgres/tablegold
    CELERY_BROKER_URL: redis://redis/0
  volumes:
    - home:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *app
    build: {context: .., dockerfile: deploy/Dockerfile, target: web}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/health/ready/")
      start_period: 60s

  worker:
    <<: *app
    build: {context: .., dockerfile: deploy/Dockerfile, target: worker}
    command: [worker, --queue, general, --queue, training]

  renderer:
    <<: *app
    build: {context: .., dockerfile: deploy/Dockerfile, target: worker}
    command: [worker, --queue, rendering]
    # Chromium builds its sandbox from namespaces, which Docker's default profile forbids.
    security_opt: [seccomp=unconfined]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: tablegold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tablegold]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Jobs are rows in the database, so lost messages are sent again.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      TABLEGOLD_DOMAIN: ${TABLEGOLD_DOMAIN}
      TABLEGOLD_UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web]

volumes:
  home:
  database:
  certificates:
