// Prints the cards of one evening and who enters them, for the same evening in a browser.
import { planEvening } from "./cards.js";

console.log(JSON.stringify(planEvening(Number(process.argv[2]))));
