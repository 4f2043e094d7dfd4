// A service worker whose one job is to bring the table's tab forward when its notification is tapped.

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const address = event.notification.data;
  const forward = async () => {
    const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
    return tabs.find((tab) => tab.url === address)?.focus() ?? clients.openWindow(address);
  };
  event.waitUntil(forward());
});
