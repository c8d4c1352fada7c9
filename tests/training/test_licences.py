import pytest

from training.export.licences import joint_licence


@pytest.mark.parametrize(
    ("licences", "expected"),
    [
        (["MIT", "CC-BY-4.0", "public-domain", "CC0"], "CC-BY-4.0"),
        (["CC BY-SA 3.0", "cc-by-4.0"], "CC-BY-SA-4.0"),
        (["CC-BY-SA-4.0", "GPL-3.0-or-later", "public-domain"], "CC-BY-SA-4.0"),
        (["CC-BY-NC-3.0", "MIT"], "CC-BY-NC-4.0"),
        (["CC-BY-NC-3.0", "CC-BY-NC-SA-3.0"], "CC-BY-NC-SA-4.0"),
        (["CC BY-SA 3.0", "CC-BY-NC-SA-4.0"], "other"),
        (["CC-BY-SA-4.0", "CC-BY-NC-3.0"], "other"),
        (["GPL-3.0"], "other"),
        (["GPL-3.0", "CC-BY-NC-4.0"], "other"),
        (["CC-BY-ND-4.0"], "other"),
        (["CC-BY-SA-4.0", "unknown"], "other"),
        (["MITRE's own terms"], "other"),
        ([], "other"),
    ],
)
def test_the_licence_meets_the_terms_of_every_source(licences, expected):
    assert joint_licence(licences) == expected
