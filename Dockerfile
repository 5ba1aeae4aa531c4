FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 LADDER_LEAGUE=/league

# Git pushes the public site.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git openssh-client \
    && rm -r /var/lib/apt/lists/*

COPY pyproject.toml README.md constraints.txt /src/
COPY ladder /src/ladder
COPY pipelines /src/pipelines
COPY dashboards /src/dashboards
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[oidc]" && rm -r /src

# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 1000 ladder \
    && install -d -o ladder -g ladder /league /prefect
USER ladder
WORKDIR /league

EXPOSE 8501
CMD ["ladder", "serve", "--init", "--host", "0.0.0.0"]
