# One bot on SQLite:         docker compose up -d --build
# Two bots on PostgreSQL:    docker compose --profile postgres up -d --build
# Never run both with one token. See docs/hosting.md.

x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  stop_grace_period: 30s
  logging:
    driver: local

# An empty line of .env would otherwise blank what the image sets.
x-settings: &settings
  NODE_ENV: production
  HEALTH_HOST: 0.0.0.0
  HEALTH_PORT: 8080

x-shard: &shard
  <<: *bot
  profiles: [postgres]
  depends_on:
    postgres:
      condition: service_healthy
  # For `besace copy`, which reads the SQLite database.
  volumes:
    - data:/app/data

x-shard-settings: &shard-settings
  <<: *settings
  DATABASE_URL: postgres://besace@postgres/besace
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  SHARD_COUNT: 2

services:
  bot:
    <<: *bot
    # The empty profile is the one in force when none is named, so this bot stays out of the other.
    profiles: ['']
    environment: *settings
    volumes:
      - data:/app/data

  shard-0:
    <<: *shard
    environment:
      <<: *shard-settings
      SHARD_IDS: 0

  shard-1:
    <<: *shard
    # The shards share Discord's limit on connecting, so this one waits until the image's HEALTHCHECK finds the first
    # connected. If a long migration makes `up` give up on it, run `up` again.
    depends_on:
      postgres:
        condition: service_healthy
      shard-0:
        condition: service_healthy
    environment:
      <<: *shard-settings
      SHARD_IDS: 1

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: besace
      # Set it in .env: the server refuses to start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=besace]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
