// The address holds the view, the text, the place and the query, so that Back, a reload and a second tab all work.

export const currentRoute = () => ({
  view: "texts",
  ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
});

export function addressOf(route) {
  const given = Object.entries(route).filter(([, value]) => value || value === 0);
  return `#${new URLSearchParams(given)}`;
}

export function go(route) {
  history.pushState(null, "", addressOf(route));
  dispatchEvent(new Event("popstate"));
}

// Note where the user is in this view, without a step in the history.
export function remember(changes) {
  history.replaceState(null, "", addressOf({ ...currentRoute(), ...changes }));
  dispatchEvent(new Event("placechange"));
}
