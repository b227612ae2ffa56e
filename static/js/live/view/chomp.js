// The sound of the shark's bite, made in the browser so that there is no file to fetch.

/** @type {AudioContext | undefined} */
let speaker;

/** A phone allows sound only once this has been called from a tap. */
export function wakeSpeaker() {
  speaker ??= new AudioContext();
  speaker.resume().catch(() => {});
}

/** Two snaps of the jaws: each a thump that falls in pitch, under a crunch of noise. */
export function chomp() {
  if (!speaker) return;
  const rate = speaker.sampleRate;
  const snap = speaker.createBuffer(1, Math.round(rate * 0.2), rate);
  const samples = snap.getChannelData(0);
  for (let index = 0; index < samples.length; index++) {
    const seconds = index / rate;
    const thump = Math.sin(2 * Math.PI * (220 - 400 * seconds) * seconds) * Math.exp(-18 * seconds);
    const crunch = (Math.random() - 0.5) * Math.exp(-35 * seconds);
    samples[index] = 0.5 * thump + 0.7 * crunch;
  }
  for (const delay of [0.3, 0.55]) {
    const source = speaker.createBufferSource();
    source.buffer = snap;
    source.connect(speaker.destination);
    source.start(speaker.currentTime + delay);
  }
}
