/** Runtimes go on listing and reporting a zone by its first name. Both names work everywhere. */
const CURRENT_NAMES: Record<string, string> = {
  "Africa/Asmera": "Africa/Asmara",
  "America/Buenos_Aires": "America/Argentina/Buenos_Aires",
  "America/Catamarca": "America/Argentina/Catamarca",
  "America/Coral_Harbour": "America/Atikokan",
  "America/Cordoba": "America/Argentina/Cordoba",
  "America/Godthab": "America/Nuuk",
  "America/Indianapolis": "America/Indiana/Indianapolis",
  "America/Jujuy": "America/Argentina/Jujuy",
  "America/Louisville": "America/Kentucky/Louisville",
  "America/Mendoza": "America/Argentina/Mendoza",
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
  "Atlantic/Faeroe": "Atlantic/Faroe",
  "Europe/Kiev": "Europe/Kyiv",
  "Pacific/Enderbury": "Pacific/Kanton",
  "Pacific/Ponape": "Pacific/Pohnpei",
  "Pacific/Truk": "Pacific/Chuuk",
};

function currentName(zone: string): string {
  return CURRENT_NAMES[zone] ?? zone;
}

export function timeZoneLabel(zone: string): string {
  return currentName(zone).replaceAll("_", " ");
}

/**
 * The choices of a time zone select. A loader makes them, since runtimes list different zones.
 * The chosen zone keeps the value under which it is stored, so that it shows as selected.
 */
export function timeZoneOptions(chosen: string): { value: string; label: string }[] {
  const names = new Set([...Intl.supportedValuesOf("timeZone"), "UTC", chosen].map(currentName));
  return [...names].sort().map((name) => ({
    value: name === currentName(chosen) ? chosen : name,
    label: timeZoneLabel(name),
  }));
}
