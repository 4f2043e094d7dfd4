// Shows a push, and opens the seat's page when its notification is tapped. It caches nothing.

const REPEAT_MS = 60_000;

addEventListener("install", () => skipWaiting());

async function show({ title, body, place }) {
  // A hidden tab may have just said the same, and once is enough to make a sound.
  const [shown] = await registration.getNotifications({ tag: place });
  const isRepeat = Boolean(shown && body.startsWith(shown.body) && Date.now() - shown.timestamp < REPEAT_MS);
  await registration.showNotification(title, { body, tag: place, renotify: !isRepeat });
}

// Every push is shown, or Safari would take the permission away.
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const page = `/t/${event.notification.tag}`;
  const forward = async () => {
    const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
    const open = tabs.find((tab) => [page, `${page}/expedition`].includes(new URL(tab.url).pathname));
    return open?.focus() ?? clients.openWindow(`${page}/open`);
  };
  event.waitUntil(forward());
});

// Where a browser doesn't give the old subscription, the page links the new one when it is next opened.
addEventListener("pushsubscriptionchange", (event) => {
  const renew = async (old) => {
    const renewed = event.newSubscription ?? (await registration.pushManager.subscribe(old.options));
    const body = JSON.stringify({ old, new: renewed });
    await fetch("/ui/push/renew", { method: "POST", headers: { "content-type": "application/json" }, body });
  };
  if (event.oldSubscription) event.waitUntil(renew(event.oldSubscription));
});
