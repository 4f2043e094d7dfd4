FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/cornerwise \
    && /opt/cornerwise/bin/pip install --no-cache-dir --constraint .ci/constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/cornerwise /opt/cornerwise
RUN useradd --uid 10001 cornerwise && install -d -o cornerwise -m 700 /data
USER cornerwise
ENV PATH=/opt/cornerwise/bin:$PATH CORNERWISE_HOST=0.0.0.0 CORNERWISE_PORT=8000 CORNERWISE_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$CORNERWISE_PORT/healthz')"
CMD ["cornerwise", "serve"]
