FROM python:3.11-slim

# Debian packages to add, such as bubblewrap and the toolchains that submitted entries need.
ARG PACKAGES=""
RUN if [ -n "$PACKAGES" ]; then \
      apt-get update && apt-get install -y --no-install-recommends $PACKAGES && rm -rf /var/lib/apt/lists/*; \
    fi

# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --create-home fracas \
 && install -d -o fracas -g fracas -m 700 /data /data/house /broker /cache \
 && python -m venv /opt/fracas
ENV PATH=/opt/fracas/bin:$PATH FRACAS_DATA=/data FRACAS_CACHE=/cache PYTHONUNBUFFERED=1

# Dependencies come first, so that a change to the code does not fetch them again.
COPY pyproject.toml constraints.txt docker/install_dependencies.py /src/
RUN python /src/install_dependencies.py
COPY . /src
RUN pip install --no-cache-dir --no-deps /src && cp -r /src/docker /opt/docker && chmod -R a+rX /opt/docker

USER 10001:10001
WORKDIR /home/fracas
RUN python /opt/docker/precompile.py

ARG EXTRAS=""
USER root
RUN if [ -n "$EXTRAS" ]; then python /src/install_dependencies.py $EXTRAS; fi
USER 10001:10001

EXPOSE 7411 7412
CMD ["fracas", "serve", "--host", "0.0.0.0"]
