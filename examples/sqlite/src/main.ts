import { wrapMemory } from "@offheap/pool";
import { loadCities } from "./cities.js";
import { openDatabase } from "./database.js";
import { loadSqlite } from "./load.js";

const country = (process.argv[2] ?? "JP").toUpperCase();

const { module, wasmMemory } = await loadSqlite();
using memory = wrapMemory(wasmMemory, { malloc: module._malloc, free: module._free });
using database = openDatabase(module, memory);
loadCities(database);

const largest: object[] = [];
database.run(
  "SELECT name, population FROM city WHERE country = ? ORDER BY population DESC LIMIT 10",
  [[country]],
  ([name, population]) => largest.push({ name, population }),
);

if (largest.length > 0) {
  console.log(`The largest cities of ${country} (GeoNames, CC BY 4.0)`);
  console.table(largest);
} else {
  console.error(`No city has the country code ${JSON.stringify(country)}. Give two letters, such as JP.`);
  process.exitCode = 1;
}
