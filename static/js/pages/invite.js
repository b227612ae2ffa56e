import { watchClub } from "../lib/club.js";
import { renewInvitation } from "../lib/invitation.js";

watchClub(renewInvitation);
