# `docker compose up -d` serves a home network on port 8000.
# With SCOREKEEPER_DOMAIN in .env, it serves that name over HTTPS instead. See docs/hosting.md.

# The volumes are named after this, and so outlast a move of the folder.
name: scorekeeper

services:
  app:
    build: .
    restart: unless-stopped
    environment:
      SCOREKEEPER_PUBLIC_URL: ${SCOREKEEPER_PUBLIC_URL:-${SCOREKEEPER_DOMAIN:+https://${SCOREKEEPER_DOMAIN}}}
      SCOREKEEPER_BEHIND_PROXY: ${SCOREKEEPER_DOMAIN:+on}
      SCOREKEEPER_NEW_CLUBS: ${SCOREKEEPER_NEW_CLUBS:-on}
    ports:
      # Behind Caddy the port is for this machine alone: Docker's ports get past most firewalls.
      - ${SCOREKEEPER_DOMAIN:+127.0.0.1:}${SCOREKEEPER_PORT:-8000}:8000
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Stopping makes a backup.
    stop_grace_period: 1m

  caddy:
    image: docker.io/library/caddy:2
    deploy:
      # One if there is a domain, and otherwise none.
      replicas: 0${SCOREKEEPER_DOMAIN:+1}
    restart: unless-stopped
    environment:
      SCOREKEEPER_DOMAIN: ${SCOREKEEPER_DOMAIN:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
