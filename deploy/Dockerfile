# Build from the top of the checkout: docker build -f deploy/Dockerfile -t warcouncil .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/warcouncil \
    && /opt/warcouncil/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home warcouncil && install -d -o warcouncil -m 700 /data
COPY --from=build /opt/warcouncil /opt/warcouncil
ENV PATH=/opt/warcouncil/bin:$PATH WARCOUNCIL_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=10s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/health')"]
ENTRYPOINT ["warcouncil"]
CMD ["serve"]
