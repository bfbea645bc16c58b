FROM python:3.15-slim

# The default PyTorch for Linux carries CUDA and weighs several GB. For a GPU host, build with
# --build-arg TORCH_INDEX=https://pypi.org/simple
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 SENATO_HOME=/var/lib/senato

COPY constraints.txt /src/
RUN pip install --constraint /src/constraints.txt --index-url "$TORCH_INDEX" --no-deps torch
COPY . /src
RUN pip install --constraint /src/constraints.txt /src \
    && useradd --system --home-dir "$SENATO_HOME" --create-home senato

USER senato
WORKDIR /var/lib/senato
EXPOSE 8000
CMD ["gunicorn", "senato_classifier.wsgi", "--bind", "0.0.0.0:8000"]
