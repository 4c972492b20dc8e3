# Two nodes on PostgreSQL: docker compose -f compose.yaml -f compose.postgres.yaml up -d
services:
  warcouncil: &node
    environment:
      WARCOUNCIL_DATABASE: postgresql://warcouncil:${POSTGRES_PASSWORD:?Set it in .env}@postgres/warcouncil
    depends_on:
      postgres:
        condition: service_healthy

  warcouncil-2:
    <<: *node
    extends:
      file: compose.yaml
      service: warcouncil
    volumes:
      - data-2:/data

  caddy:
    environment:
      WARCOUNCIL_NODES: warcouncil:8420 warcouncil-2:8420
      WARCOUNCIL_HEALTH_PATH: /health

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: warcouncil
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, warcouncil]
      interval: 5s
    restart: unless-stopped

volumes:
  data-2:
  postgres:
