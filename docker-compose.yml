# Set BLINDUP_URL and POSTGRES_PASSWORD in .env, then run `docker compose up -d --build`.
name: blindup

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates, which the usual one does not.

x-app: &app
  <<: *service
  build: .
  environment:
    BLINDUP_URL: ${BLINDUP_URL:?the public address, such as https://poker.example.com}
    BLINDUP_KEEP_DAYS: ${BLINDUP_KEEP_DAYS:-}
    BLINDUP_RATE_LIMITS: ${BLINDUP_RATE_LIMITS:-}
    # Left empty, the processes share a key that the first of them writes to /data.
    BLINDUP_SECRET_KEY: ${BLINDUP_SECRET_KEY:-}
    DATABASE_URL: postgres://blindup@postgres/blindup
    PGPASSWORD: ${POSTGRES_PASSWORD:?any long password}
    REDIS_URL: redis://redis/0
  volumes:
    - app:/data
  read_only: true
  tmpfs: /tmp
  cap_drop: [ALL]
  ulimits:
    nofile: 65536
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  # One process uses one core. To add another, name it here and in BLINDUP_UPSTREAMS.
  app1: *app
  app2: *app
  app3: *app

  proxy:
    <<: *service
    image: caddy:2-alpine
    environment:
      BLINDUP_URL: ${BLINDUP_URL:?}
      BLINDUP_UPSTREAMS: app1:8000 app2:8000 app3:8000
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits:
      nofile: 262144
    healthcheck:
      test: [CMD-SHELL, nc -z 127.0.0.1 443 || nc -z 127.0.0.1 80]
      interval: 10s
    depends_on:
      app1:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: blindup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, which the server that sets up a new volume does not yet answer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=blindup]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7-alpine
    # It carries only news and counts, so nothing is saved.
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  app:
  certificates:
  database:
