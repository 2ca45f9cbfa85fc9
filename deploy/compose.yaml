name: pulpbot

services:
  pulpbot:
    build: ..
    env_file: ../.env
    environment:
      # Overrides .env, where a path would lie outside the volume.
      PULPBOT_DB: /data/pulpbot.db
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
    name: pulpbot
