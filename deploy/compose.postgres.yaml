# Two servers on one PostgreSQL. See docs/postgres.md.
name: perdure-postgres

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    TZ: ${TZ:-UTC}
    PERDURE_DATABASE_URL: postgresql://perdure@postgres/perdure
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    PERDURE_PUBLIC_URL: ${PERDURE_PUBLIC_URL:-}
    PERDURE_TRUSTED_PROXIES: ${PERDURE_TRUSTED_PROXIES:-}
    OPENROUTER_API_KEY: ${OPENROUTER_API_KEY:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
    GEMINI_API_KEY: ${GEMINI_API_KEY:-}
    MISTRAL_API_KEY: ${MISTRAL_API_KEY:-}
  volumes:
    # Only uploads that wait to be imported, which either server may take up.
    - uploads:/data
    - models:/models

services:
  perdure:
    <<: *server
    ports:
      - 127.0.0.1:8420:8420

  second:
    <<: *server
    ports:
      - 127.0.0.1:8421:8420

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    shm_size: 256mb
    # An error's details can quote a row, and so what someone said.
    command: [postgres, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: perdure
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, perdure]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql

volumes:
  database:
  uploads:
  models:
