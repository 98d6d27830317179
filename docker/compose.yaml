name: riposte

x-contained: &contained
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

services:
  server:
    <<: *contained
    build: {context: .., dockerfile: docker/Dockerfile}
    pull_policy: build # So that `up` after an upgrade runs the new source.
    ports:
      - "${RIPOSTE_PUBLIC_PORT:-${RIPOSTE_PORT:-7460}}:${RIPOSTE_PORT:-7460}/udp"
      # With a domain, visitors come through Caddy alone, so its word for their address can be believed.
      - "${RIPOSTE_DOMAIN:+127.0.0.1:}${RIPOSTE_PUBLIC_PORT:-${RIPOSTE_PORT:-7460}}:${RIPOSTE_PORT:-7460}/tcp"
    env_file:
      - {path: .env, required: false}
    environment: # These may also come from the shell.
      RIPOSTE_CONTENT: ${RIPOSTE_CONTENT:-/mods}
      RIPOSTE_NAME:
      RIPOSTE_PASSWORD:
      RIPOSTE_PORT:
      RIPOSTE_PUBLIC_URL: ${RIPOSTE_PUBLIC_URL:-${RIPOSTE_DOMAIN:+https://${RIPOSTE_DOMAIN}}}
      RIPOSTE_TRUSTED_PROXY: ${RIPOSTE_TRUSTED_PROXY:-${RIPOSTE_DOMAIN:+10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}}
      RIPOSTE_DRAIN_SECONDS: ${RIPOSTE_DRAIN_SECONDS:-1200}
      # RIPOSTE_PASSWORD_FILE: /password.txt
    stop_grace_period: ${RIPOSTE_DRAIN_SECONDS:-1200}s10s # The drain, and 10 s more.
    read_only: true
    mem_limit: 512m
    volumes:
      - ./mods:/mods:ro
      - ./config:/config:ro # A folder, so that a reload also sees a file that an editor has replaced.
      - data:/data
      # - ./password.txt:/password.txt:ro

  caddy:
    <<: *contained
    profiles: [https]
    image: docker.io/library/caddy:2.8
    cap_add: [NET_BIND_SERVICE]
    ports:
      - "80:80"
      - "443:443"
    environment:
      RIPOSTE_DOMAIN:
      RIPOSTE_UPSTREAM: server:${RIPOSTE_PORT:-7460}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  prometheus:
    <<: *contained
    profiles: [monitoring]
    image: docker.io/prom/prometheus:v2.53.0
    ports:
      - "127.0.0.1:9090:9090"
    volumes:
      - ./monitoring:/etc/prometheus:ro
      - metrics:/prometheus

  grafana:
    <<: *contained
    profiles: [monitoring]
    image: docker.io/grafana/grafana:11.1.0
    ports:
      - "127.0.0.1:3000:3000"
    environment: # For looking only, so there is no password to keep.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/riposte.json
    volumes:
      - ./monitoring/datasource.yml:/etc/grafana/provisioning/datasources/riposte.yml:ro
      - ./monitoring/dashboard.json:/etc/grafana/riposte.json:ro

volumes:
  certificates:
  data:
  metrics:
