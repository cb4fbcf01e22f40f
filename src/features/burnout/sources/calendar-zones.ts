// Zones that a calendar names without defining them. Outlook defines its own, but tools that pass its events on may not.
import ICAL from "ical.js";

const WINDOWS_ZONES: Readonly<Record<string, string>> = {
  hawaiian: "Pacific/Honolulu",
  alaskan: "America/Anchorage",
  pacific: "America/Los_Angeles",
  "us mountain": "America/Phoenix",
  mountain: "America/Denver",
  central: "America/Chicago",
  eastern: "America/New_York",
  atlantic: "America/Halifax",
  "e. south america": "America/Sao_Paulo",
  gmt: "Europe/London",
  greenwich: "Atlantic/Reykjavik",
  "w. europe": "Europe/Berlin",
  romance: "Europe/Paris",
  "central europe": "Europe/Budapest",
  "central european": "Europe/Warsaw",
  fle: "Europe/Kiev",
  gtb: "Europe/Bucharest",
  israel: "Asia/Jerusalem",
  "south africa": "Africa/Johannesburg",
  russian: "Europe/Moscow",
  arabian: "Asia/Dubai",
  india: "Asia/Kolkata",
  "se asia": "Asia/Bangkok",
  china: "Asia/Shanghai",
  singapore: "Asia/Singapore",
  tokyo: "Asia/Tokyo",
  korea: "Asia/Seoul",
  "aus eastern": "Australia/Sydney",
  "new zealand": "Pacific/Auckland",
};

/** What stands before the IANA name in a globally unique id, such as `/mozilla.org/20050126_1/Europe/Berlin`. */
const REGISTRY = /^\/(?:[^/]*\.[^/]*\/(?:\d[^/]*\/|Tzfile\/)?)?/;

export function zoned({ year, month, day, hour, minute, second }: ICAL.Time, timeZone: string): Temporal.ZonedDateTime {
  return Temporal.ZonedDateTime.from({ year, month, day, hour, minute, second, timeZone });
}

/** A zone from the system's database. One that is not there throws when a time in it is needed. */
export function namedZone(tzid: string): ICAL.Timezone {
  const name = WINDOWS_ZONES[tzid.toLowerCase().replace(/ standard time$/, "")] ?? tzid.replace(REGISTRY, "");
  const zone = new ICAL.Timezone({ tzid });
  zone.utcOffset = (time) => {
    try {
      return zoned(time, name).offsetNanoseconds / 1e9;
    } catch {
      throw new Error(
        `the time zone "${tzid}" is neither defined in the file nor known. Export it again with its zones`,
      );
    }
  };
  return zone;
}
