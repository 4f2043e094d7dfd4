// The swap `attributes` sets on its target the attributes of the element that was sent, and leaves the rest alone.

htmx.registerExtension("attributes", {
  handle_swap(style, target, fragment) {
    if (style !== "attributes") return false;
    for (const { name, value } of fragment.firstElementChild.attributes) target.setAttribute(name, value);
    return [];
  },
});
