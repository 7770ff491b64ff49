# conda env create -f environment.yml && conda activate steerbook
# Package versions are stated in pyproject.toml.
name: steerbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --editable .[test]
