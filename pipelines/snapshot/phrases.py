"""Numbers and dates as players read them."""

from datetime import date

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def whole(number: float) -> str:
    """'1043'. Ratings are written without a thousands mark."""
    return str(round(number))


def signed(number: float) -> str:
    """'+43', '−7', '0'."""
    rounded = round(number)
    return f"{rounded:+}".replace("-", "−") if rounded else "0"


def percent(share: float) -> str:
    """'64%'. What is possible never reads as 0%, nor what is uncertain as 100%."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def day(when: date) -> str:
    """'5 Mar 2026', which reads the same on both sides of the Atlantic."""
    return f"{when.day} {_MONTHS[when.month - 1]} {when.year}"
