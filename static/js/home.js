// A new club takes its time zone from the browser that makes it.
document.querySelector("[name=timezone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
