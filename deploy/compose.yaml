name: blindpour

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment: # whatever .env says, these stay on the volume
      BLINDPOUR_DB: /data/blindpour.db
      BLINDPOUR_CACHE: /data/cache
    volumes:
      - data:/data
    restart: unless-stopped
    mem_limit: 1g
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # which rotates

volumes:
  data:
