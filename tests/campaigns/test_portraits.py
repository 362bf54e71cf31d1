from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaigns.problems import Problem
from campaigns.seats import portraits
from tests.campaigns.tables import Page


def saved(picture, format, **options):
    file = BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def upload(page, creature, data=None):
    data = saved(Image.new("RGB", (90, 60), "teal"), "PNG") if data is None else data
    return page.post(f"creatures/{creature}/portrait", {"picture": SimpleUploadedFile("me.png", data)})


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    sideways = Image.new("RGB", (1600, 1600), "blue")
    sideways.paste("red", (0, 0, 800, 1600))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "At home"
    small = portraits.shrink(saved(sideways, "JPEG", exif=exif, comment="At home", xmp=b"At home"))
    with Image.open(BytesIO(small)) as picture:
        assert picture.size == (portraits.SIDE, portraits.SIDE)
        assert picture.getpixel((350, 30))[0] > 200
        assert picture.getpixel((30, 350))[2] > 200
    assert b"At home" not in small
    assert portraits.checked(small)


@pytest.mark.parametrize(("mode", "format"), [("P", "GIF"), ("LA", "PNG"), ("CMYK", "JPEG"), ("RGBA", "WEBP")])
def test_each_kind_of_picture_is_taken(mode, format):
    assert portraits.shrink(saved(Image.new(mode, (1, 500)), format)).startswith(b"RIFF")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: saved(Image.effect_noise((99, 99), 50), "PNG")[:500], "damaged"),
        (lambda: saved(Image.new("1", (4001, 4000)), "PNG"), "16 million pixels"),
        (lambda: saved(Image.new("1", (10_000, 10_000)), "PNG"), "million pixels"),
    ],
)
def test_a_bad_file_is_refused_and_the_old_portrait_stays(party, make, words):
    mira = Page(party.miras["link"])
    upload(mira, party.mira)
    before = party.snapshot.portraits
    answer = upload(mira, party.mira, make())
    assert answer.status_code == (413 if "pixels" in words else 422)
    assert words in answer.text
    assert party.snapshot.portraits == before != {}


def test_an_export_may_hold_only_portraits_like_our_own():
    with pytest.raises(Problem):
        portraits.checked(saved(Image.new("RGB", (900, 900)), "WEBP"))


def test_only_the_gm_and_the_owner_change_a_portrait(party):
    assert upload(Page(party.tors["link"]), party.mira).status_code == 403
    assert upload(Page(party.miras["link"]), party.mira).status_code == 204
    assert Page(party.table.links["gm"]).post(f"creatures/{party.mira}/portrait", {"remove": 1}).status_code == 204
    assert party.snapshot.portraits == {}


def test_a_hidden_creatures_portrait_is_answered_like_one_that_does_not_exist(party):
    gm = Page(party.table.links["gm"])
    upload(gm, party.assassin)
    address = f"portraits/{party.assassin}/{party.snapshot.portraits[party.assassin]}"
    assert gm.get(address)["Content-Type"] == "image/webp"
    links = party.table.links
    join, *watchers = (Page(link) for link in (links["join"], links["screen"], links["overlay"], party.miras["link"]))
    assert {page.get(address).status_code for page in (join, *watchers)} == {404}
    assert upload(watchers[-1], party.assassin).text == upload(watchers[-1], "nobody").text
    party.table.do("set_hidden", targets=[party.assassin], hidden=False)
    assert {page.get(address).status_code for page in watchers} == {200}
    assert join.get(address).status_code == 404
