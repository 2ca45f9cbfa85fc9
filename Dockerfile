FROM python:3.11-slim

RUN --mount=type=bind,target=/src \
    pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --uid 10001 --create-home pulpbot \
    && install -d -o pulpbot -g pulpbot /data

USER 10001
WORKDIR /data
ENV PULPBOT_DB=/data/pulpbot.db
VOLUME /data

HEALTHCHECK --interval=60s --timeout=30s --start-period=60s --retries=2 CMD ["pulpbot", "health"]

ENTRYPOINT ["pulpbot"]
CMD ["run"]
