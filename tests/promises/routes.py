"""Every address, with the roles that may use it. An address without a leading slash lies under the caller's seat.

`player` plays {hero}, and `other` plays somebody else. `anyone` needs no link at all.
"""

from typing import NamedTuple

SEATS = ("gm", "player", "other", "join", "screen", "overlay")
ROLES = (*SEATS, "host", "foreign_gm", "nobody")
GROUPS = {"anyone": ROLES, "seats": SEATS, "players": ("player", "other")}

TABLE = """
GET   /                                         anyone
GET   /pair                                     anyone
GET   /paired                                   anyone
GET   /preferences                              anyone
POST  /preferences                              anyone
GET   /healthz                                  anyone
GET   /api/openapi.json                         anyone
GET   /link/{token}                             seats foreign_gm
GET   /host/{token}                             host

GET   /host/                                    host
POST  /host/campaigns/new                       host
POST  /host/campaigns/demo                      host
POST  /host/campaigns/import                    host
GET   /host/campaigns/{campaign}/open           host
POST  /host/campaigns/{campaign}/archive        host
POST  /host/campaigns/{campaign}/delete         host
POST  /host/campaigns/{campaign}/bring-back     host
GET   /host/campaigns/{deleted}/erase           host
POST  /host/campaigns/{deleted}/erase           host

POST  /api/campaigns                            host
POST  /api/campaigns/import                     host
GET   /api/campaigns/{campaign}                 gm players screen overlay
POST  /api/campaigns/{campaign}/commands        gm players join
POST  /api/campaigns/{campaign}/join            join
POST  /api/campaigns/{campaign}/read            gm players
GET   /api/campaigns/{campaign}/export          gm

GET   .                                         seats
GET   alive                                     seats
GET   rules                                     seats
GET   portraits/{hero}/{digest}                 seats
GET   recap/{fight}                             gm players screen overlay
GET   manifest                                  players
POST  do                                        gm players

GET   seats                                     join
POST  seats/take                                join
POST  seats/new                                 join
GET   waiting                                   join
GET   answered                                  join
GET   new-character                             join
POST  working                                   gm players join
GET   import                                    gm players join
POST  import                                    gm players join
POST  import/read                               gm players join

GET   creatures/new                             gm
GET   creatures/{hero}/edit                     gm player
GET   creatures/{hero}/figures?of={figure}      gm player
GET   creatures/{hero}/maximum                  gm player
GET   creatures/{hero}/portrait                 gm player
POST  creatures/{hero}/portrait                 gm player
GET   creatures/{hero}/actions                  gm player
GET   creatures/{hero}/actions/add_effect       gm player
GET   creatures/{hero}/actions/temp_hp          gm player
GET   creatures/{hero}/actions/afflict          gm player
GET   creatures/{hero}/actions/kill             gm
GET   creatures/{hero}/roll/{prompt}            gm player
GET   creatures/{hero}/effect?name={effect}     gm players
GET   creatures/{hero}/offer?source={own}       players
GET   creatures/{hero}/aim                      player
POST  action-fields                             gm players
GET   conditions/prone                          gm players
GET   party                                     gm players

GET   log                                       gm players
GET   log/lines?creature={hero}                 gm players
GET   log/{version}                             gm players
POST  log/{version}/refund                      gm
GET   history                                   gm
GET   experience                                gm
GET   log.csv                                   gm
GET   export                                    gm

POST  preview                                   gm
POST  act/aim                                   gm
POST  act/undo                                  gm
GET   panel/{hero}                              gm
GET   panel/{hero}/secrets                      gm
GET   put-away                                  gm
GET   monsters                                  gm
POST  monsters/add                              gm
POST  move-on                                   gm
POST  move-on/roll                              gm
GET   fight/reminders                           gm
POST  fight/started                             gm
POST  fight/begun                               gm
GET   time                                      gm
GET   time/outlook                              gm
POST  time/pass                                 gm

GET   invite                                    gm
GET   invite/seats                              gm
POST  invite/joining                            gm
POST  invite/own-code                           gm
POST  invite/free                               gm
POST  invite/replace                            gm
POST  invite/pair                               gm
POST  invite/let-in                             gm
POST  invite/turn-away                          gm
GET   settings                                  gm
POST  settings/change                           gm
POST  settings/delete                           gm

GET   library                                   gm
GET   library/rows                              gm
GET   library/export                            gm
POST  library/delete                            gm
GET   library/{entry}                           gm
POST  library/{entry}/add                       gm
GET   library/{entry}/edit                      gm
POST  library/{entry}/edit                      gm
POST  library/{entry}/delete                    gm

GET   encounters                                gm
GET   encounters/pick                           gm
GET   encounters/notes                          gm
POST  encounters/new                            gm
GET   encounter-{plan}                          gm
GET   encounters/{plan}/search                  gm
POST  encounters/{plan}/copy                    gm
POST  encounters/{plan}/delete                  gm
POST  encounters/{plan}/describe                gm
POST  encounters/{plan}/foes                    gm
POST  encounters/{plan}/foes/0                  gm
POST  encounters/{plan}/remind                  gm
POST  encounters/{plan}/forget                  gm
POST  encounters/{plan}/start                   gm
POST  encounters/{plan}/reinforce               gm
"""


class Route(NamedTuple):
    method: str
    address: str
    roles: frozenset

    @property
    def seated(self):
        return not self.address.startswith("/")

    def path(self, base, **values):
        address = self.address.format(**values)
        return base + address.removeprefix(".") if self.seated else address

    def __str__(self):
        return f"{self.method} {self.address}"


ROUTES = [
    Route(method, address, frozenset(role for name in names for role in GROUPS.get(name, [name])))
    for method, address, *names in map(str.split, filter(None, TABLE.splitlines()))
]
