"""The check on an endpoint, as a pure function: nothing is sent or looked up."""

import pytest

from app.live.notices.web_push import is_known_endpoint


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/dQw-4_w:APA91b",
        "https://jmt17.google.com/fcm/send/abc",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA-b_c=",
        "https://web.push.apple.com/QOx-y_z",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%2f%3d",
    ],
)
def test_the_browsers_own_services_are_known(endpoint):
    assert is_known_endpoint(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/fcm/send/abc",
        "https://fcm.googleapis.com:8443/abc",
        "https://fcm.googleapis.com.example.invalid/abc",
        "https://fcm.googleapis.com@example.invalid/abc",
        "https://example.invalid\\.push.apple.com/abc",
        "https://example.invalid/.push.apple.com/abc",
        "https://example.invalid#.push.apple.com/abc",
        "https://notpush.apple.com/abc",
        "https://storage.googleapis.com/abc",
        "https://web.push.apple.com/abc\nhost: example.invalid",
    ],
)
def test_no_other_is(endpoint):
    assert not is_known_endpoint(endpoint)
