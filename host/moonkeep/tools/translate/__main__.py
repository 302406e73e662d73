"""`python -m moonkeep.tools.translate` brings Moonkeep's own catalogues up to date."""

from moonkeep.tools.translate.own import update_shipped

for path, tally in update_shipped():
    print(f"{path}: {tally}")
