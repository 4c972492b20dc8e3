# One node on SQLite, behind Caddy. Copy .env.example to .env and fill it in first.
name: warcouncil

services:
  warcouncil:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      WARCOUNCIL_PUBLIC_URL: https://${WARCOUNCIL_DOMAIN:?Set it in .env}
      WARCOUNCIL_HOST_KEY: ${WARCOUNCIL_HOST_KEY:?Set it in .env}
      WARCOUNCIL_DISCORD_WEBHOOK: ${WARCOUNCIL_DISCORD_WEBHOOK:-}
      WARCOUNCIL_LOG_FORMAT: json
      WARCOUNCIL_METRICS_HOST: 0.0.0.0 # the Compose network only, since no port is published
      WARCOUNCIL_METRICS_PORT: 9420
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    stop_grace_period: 20s
    restart: unless-stopped

  caddy:
    image: caddy:2.11
    environment:
      WARCOUNCIL_DOMAIN: ${WARCOUNCIL_DOMAIN}
      WARCOUNCIL_NODES: warcouncil:8420
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
