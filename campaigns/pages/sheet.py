from campaigns.audience.tables import TableView
from campaigns.live.fragments import Fragment


def fragments(view: TableView) -> list[Fragment]:
    return []
