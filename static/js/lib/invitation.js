// Keeps a QR code and its short code alive, without reloading a page that may hold typing.
import { firstClub } from "./club.js";

let shownInvite = firstClub.invite;

/** @param {import("./club.js").Club} club */
export async function renewInvitation(club) {
  if (club.invite === shownInvite) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  shownInvite = club.invite;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  // The picture's address is the same as before, and a page does not fetch one twice.
  const picture = fresh.querySelector(".qr");
  picture?.setAttribute("src", picture.getAttribute("src") + "&invite=" + club.invite);
  const parts = fresh.querySelectorAll("[data-invite]");
  document.querySelectorAll("[data-invite]").forEach((old, index) => old.replaceWith(parts[index]));
}
