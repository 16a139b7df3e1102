FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY rules rules
RUN pip install --no-cache-dir --disable-pip-version-check --constraint constraints.txt .

RUN useradd --uid 10001 hexwing && install --directory --owner hexwing --mode 700 /data
USER hexwing
# The database is hexwing.db in the working folder.
WORKDIR /data
VOLUME /data

# The exec form, so that SIGTERM reaches the bot and running presses finish.
CMD ["hexwing", "run"]
