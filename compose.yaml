# Untested: no container engine was at hand. See docs/running.md.
services:
  gleaner:
    build: .
    init: true
    restart: unless-stopped
    # Time for requests and jobs to finish.
    stop_grace_period: 45s
    ports:
      - '127.0.0.1:4000:4000'
    env_file: .env
    environment:
      DATABASE_URL: postgres://gleaner:${POSTGRES_PASSWORD:?set it in .env}@postgres/gleaner
      GLEANER_SECRET_KEY: ${GLEANER_SECRET_KEY:?set it in .env}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: gleaner
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: ['CMD', 'pg_isready', '--host', '127.0.0.1', '--username', 'gleaner']
      interval: 5s
      retries: 20

volumes:
  data:
  postgres:
