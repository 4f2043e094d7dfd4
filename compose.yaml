# Caddy, two servers and PostgreSQL. docs/hosting.md says what goes in .env.
services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: cornerwise
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username cornerwise
      interval: 3s
      retries: 20

  cornerwise:
    build: .
    restart: unless-stopped
    deploy:
      replicas: 2
    environment:
      CORNERWISE_DATABASE: postgresql://cornerwise:${POSTGRES_PASSWORD}@database/cornerwise
    depends_on:
      database:
        condition: service_healthy

  proxy:
    image: caddy:2
    restart: unless-stopped
    entrypoint: [sh, -c, 'echo "$$CADDYFILE" | caddy run --adapter caddyfile --config -']
    environment:
      CADDYFILE: |
        ${DOMAIN:?set it in .env} {
          reverse_proxy {
            dynamic a cornerwise 8000 {
              refresh 5s
            }
            lb_try_duration 5s
          }
        }
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data

volumes:
  database:
  certificates:
