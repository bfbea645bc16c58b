# Put POSTGRES_PASSWORD in .env, then: docker compose up. See docs/operations.md.
name: senato-classifier

x-environment: &environment
  DATABASE_URL: postgres://senato:${POSTGRES_PASSWORD:?put a password of letters and digits in .env}@postgres/senato
  REDIS_URL: redis://redis:6379/0
  SENATO_HOSTS: ${SENATO_HOSTS:-}
  SENATO_HTTPS: ${SENATO_HTTPS:-false}

x-application: &application
  build: .
  environment: *environment
  volumes:
    - home:/var/lib/senato
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  migrate:
    <<: *application
    command: [senato, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  # Loads the data and trains the model, then exits. People can work meanwhile.
  setup:
    <<: *application
    command: [senato, setup, --fast-first]
    restart: "no"
    environment:
      <<: *environment
      SENATO_DATA: ${SENATO_DATA:+/data}
    volumes:
      - home:/var/lib/senato
      - ${SENATO_DATA:-no-data}:/data:ro

  web:
    <<: *application
    command: [gunicorn, senato_classifier.wsgi, --workers, "2", --threads, "8", --no-control-socket]
    environment:
      <<: *environment
      GUNICORN_CMD_ARGS: --bind 0.0.0.0:8000
    ports:
      - ${SENATO_LISTEN:-127.0.0.1:8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/health/')"]
      interval: 10s

  # One task at a time, in the main process: torch uses every core, and CUDA does not survive a fork.
  worker:
    <<: *application
    command: [celery, --app, senato_classifier, worker, --pool, solo]

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: senato
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, senato]
      interval: 3s
      retries: 20

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 20

volumes:
  database:
  home:
  no-data:  # mounted when SENATO_DATA is unset and the data is downloaded
