/** For `pageshow`. Back can restore a page as it was left in mid-navigation, its buttons disabled. */
export function reloadIfRestored(event: PageTransitionEvent): void {
  if (event.persisted) window.location.reload();
}
