# A team's installation. docs/deployment.md says how to start it.
x-patternsmith: &patternsmith
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["files:/data"]

x-settings: &settings
  PATTERNSMITH_HOME: /data
  PATTERNSMITH_DATABASE_URL: postgresql://patternsmith@database:5432/patternsmith
  # Apart from the URL, the password may hold any character.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  PATTERNSMITH_LOG_FORMAT: json
  PATTERNSMITH_LOG_LEVEL: ${PATTERNSMITH_LOG_LEVEL:-info}
  PATTERNSMITH_CACHE_MB: ${PATTERNSMITH_CACHE_MB:-}
  PATTERNSMITH_READER: ${PATTERNSMITH_READER:-}
  PATTERNSMITH_SIGN_IN_HOURS: ${PATTERNSMITH_SIGN_IN_HOURS:-}
  PATTERNSMITH_TRUSTED_PROXIES: ${PATTERNSMITH_TRUSTED_PROXIES:-}

services:
  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: patternsmith
      POSTGRES_DB: patternsmith
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, patternsmith]
      interval: 5s
      timeout: 5s
      retries: 12

  migrate:
    <<: *patternsmith
    command: [patternsmith, migrate]
    environment:
      <<: *settings
      PATTERNSMITH_ADMIN_PASSWORD: ${PATTERNSMITH_ADMIN_PASSWORD:-}
    depends_on:
      database: { condition: service_healthy }

  web:
    <<: *patternsmith
    command: [patternsmith, serve, --host, 0.0.0.0, --port, "8000", --no-worker]
    restart: unless-stopped
    environment: *settings
    ports: ["${PATTERNSMITH_PUBLISH:-127.0.0.1:8000}:8000"]
    depends_on:
      migrate: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/ready')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *patternsmith
    command: [patternsmith, worker, --alive-file, /tmp/alive]
    restart: unless-stopped
    environment: *settings
    depends_on:
      migrate: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD-SHELL, "find /tmp/alive -mmin -1 | grep -q ."]
      interval: 10s
      timeout: 5s
      start_period: 30s

volumes:
  database:
  files:
