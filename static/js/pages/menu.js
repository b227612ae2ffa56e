import { tendMenu } from "../lib/menu.js";

tendMenu();
