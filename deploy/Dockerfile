FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/blindpour \
    && /opt/blindpour/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home blindpour \
    && install --directory --owner blindpour --group blindpour --mode 700 /data
COPY --from=build /opt/blindpour /opt/blindpour
ENV PATH=/opt/blindpour/bin:$PATH \
    BLINDPOUR_DB=/data/blindpour.db \
    BLINDPOUR_CACHE=/data/cache \
    SQLITE_TMPDIR=/data
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["blindpour"]
CMD ["run"]
