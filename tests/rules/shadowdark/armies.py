from tests.support.rules import Fight

HOLDS = 20


def army(levels=10, *modifiers, **fields):
    return {
        "name": "Army",
        "units": [{"name": "Spears", "level": levels}],
        "modifiers": [{"reason": "luck", "value": value} for value in modifiers],
    } | fields


def war(a=None, b=None, **options):
    """Unless told otherwise, Red (side a) rolls at +2 against Blue."""
    red = (a or army(10, characters=["Ada", "Bo"], items=["Flag"])) | {"name": "Red"}
    blue = (b or army(8, characters=["Cy", "Di"], items=["Gold", "Idol"])) | {"name": "Blue"}
    return Fight("shadowdark", red, blue, options)
