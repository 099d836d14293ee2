"""Whether someone writes 3/4 for the fourth of March or for the third of April."""

import re

LOCALE = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-[a-z]{4})?(?:-(?P<region>[a-z]{2}|\d{3}))?(?:-[a-z\d]{1,8}){0,6}",
    re.IGNORECASE | re.ASCII,
)
"""A BCP 47 tag, as a browser gives it."""

_YEAR_FIRST_LANGUAGES = ("hu", "ja", "ko", "lt", "mn", "zh")
_MONTH_FIRST_REGIONS = ("AS", "FM", "GU", "MH", "MP", "PH", "PR", "UM", "US", "VI")
_US_ZONE = re.compile(
    r"US/.+|[ECMP]ST\d[ECMP]DT|Pacific/(?:Honolulu|Guam|Saipan|Pago_Pago)"
    r"|America/(?:(?:Indiana|Kentucky|North_Dakota)/.+|New_York|Chicago|Denver|Los_Angeles|Phoenix|Detroit"
    r"|Boise|Indianapolis|Louisville|Menominee|Anchorage|Juneau|Sitka|Metlakatla|Yakutat|Nome|Adak"
    r"|Puerto_Rico|St_Thomas)"
)


def month_first(locale: str, zone: str) -> bool:
    """The zone decides if there is no locale, or only English of no country."""
    tag = LOCALE.fullmatch(locale)
    if tag is None or locale.lower() == "en":
        return bool(_US_ZONE.fullmatch(zone))
    language, region = tag["language"].lower(), (tag["region"] or "").upper()
    return (
        language in _YEAR_FIRST_LANGUAGES
        or region in _MONTH_FIRST_REGIONS
        or (language, region) == ("en", "CA")
    )
