# See docs/server.md. The first time: docker compose run --rm perdure password
name: perdure

services:
  # Holds the network that Perdure and Ollama share, so that either can restart without the other losing it.
  network:
    image: busybox:stable
    command: [sleep, infinity]
    restart: unless-stopped
    init: true
    user: "65534:65534"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports:
      - 127.0.0.1:8420:8420
    networks:
      default:
        aliases: [perdure]

  perdure:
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
    environment:
      TZ: ${TZ:-UTC}
      PERDURE_PUBLIC_URL: ${PERDURE_PUBLIC_URL:-}
      PERDURE_TRUSTED_PROXIES: 172.29.84.2
      OPENROUTER_API_KEY: ${OPENROUTER_API_KEY:-}
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
      GEMINI_API_KEY: ${GEMINI_API_KEY:-}
      MISTRAL_API_KEY: ${MISTRAL_API_KEY:-}
      # Large sorts, as in an erasure, would otherwise fill /tmp, which is memory.
      SQLITE_TMPDIR: /data
    network_mode: service:network
    volumes:
      - data:/data
      - models:/models

  ollama:
    profiles: [ollama]
    image: ollama/ollama
    restart: unless-stopped
    # On Perdure's own loopback, so that its models count as on this machine and nothing else reaches it.
    network_mode: service:network
    environment:
      OLLAMA_HOST: 127.0.0.1:11434
    volumes:
      - ollama:/root/.ollama

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    depends_on: [perdure]
    environment:
      PERDURE_PUBLIC_URL: ${PERDURE_PUBLIC_URL:-https://localhost}
      PERDURE_UPSTREAM: perdure:8420
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.29.84.2

networks:
  default:
    ipam:
      config:
        # Caddy's address is outside the range that others are given, so only Caddy is trusted.
        - subnet: 172.29.84.0/24
          ip_range: 172.29.84.128/25
          gateway: 172.29.84.1

volumes:
  data:
  models:
  ollama:
  certificates:
