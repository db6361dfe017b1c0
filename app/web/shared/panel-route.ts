/** The route above all the admin panel's pages, which other pages' script does not list. */
export const PANEL_ROUTE = { id: "routes/admin", path: "admin/*" };
