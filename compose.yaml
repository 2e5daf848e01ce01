# The server, Redis and queue workers. See docs/operations.md.
x-apex: &apex
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  volumes: [data:/data]

services:
  server:
    <<: *apex
    ports: ["127.0.0.1:8080:8080"]
    # Inside its container it listens on every address, so the check of the Host header is asked for by name.
    command: [serve, --host, 0.0.0.0, --config, /apex.yaml]
    configs: [{ source: apex, target: /apex.yaml }]
    environment:
      APEX_REDIS_URL: redis://redis:6379
      APEX_ADMIN_TOKEN:
      APEX_API_KEYS:
    depends_on:
      redis: { condition: service_healthy }

  worker:
    <<: *apex
    command: [worker, --redis, "redis://redis:6379"]
    healthcheck: { disable: true }
    depends_on:
      server: { condition: service_healthy }

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # BullMQ loses jobs if Redis evicts keys. Nothing is saved: the server's disk is the record, and ads pass through here.
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory-policy, noeviction]
    healthcheck: { test: [CMD, redis-cli, ping], interval: 5s }

configs:
  apex:
    content: |
      serve:
        allowedHosts: [server]

volumes:
  data:
