# From the repository's root: docker build --file deploy/Dockerfile --tag perdure .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/perdure \
    && /opt/perdure/bin/pip install --no-cache-dir --constraint constraints.txt ".[mcp,postgres]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home perdure \
    && install --directory --owner perdure --group perdure --mode 700 /data /models
COPY --from=build /opt/perdure /opt/perdure
ENV PATH=/opt/perdure/bin:$PATH \
    PERDURE_DATA_DIR=/data \
    HF_HOME=/models
USER 10001:10001
WORKDIR /data
VOLUME ["/data", "/models"]
EXPOSE 8420
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8420, timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["perdure"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
