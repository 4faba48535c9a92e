export { measureTone, type Tonality, type Tone } from './measure-tone.js';
