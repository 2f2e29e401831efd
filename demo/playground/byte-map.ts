// Draws bytes as the points of a lattice, each as large as its value. All sets share one scale.
import { falconPadded512, mlDsa65 } from 'lattice-signatures';

/** Room for every standard's signature. Only for a longer one does the picture zoom out. */
const ROOM = 4800;
const LANDMARKS = [
  { label: 'ML-DSA-65 ends here', bytes: mlDsa65.sizes.signature },
  { label: 'Falcon-512 ends here', bytes: falconPadded512.sizes.signature },
];
const LABEL_HEIGHT = 17;
const ROW_HEIGHT = Math.sqrt(3) / 2;
/** The canvas reaches this far past the points, so that a ring at their edge is whole. */
const BLEED = 16;
const SWEEP_MILLISECONDS = 450;
const quiet = matchMedia('(prefers-reduced-motion: reduce)');

/** The widest spacing at which `points` fit. */
function layOut(canvas: HTMLCanvasElement, points: number) {
  const width = canvas.clientWidth - 2 * BLEED;
  const height = canvas.clientHeight - 2 * BLEED;
  const rowsAt = (columns: number) => Math.ceil(points / columns);
  let columns = 1;
  while ((rowsAt(columns) * ROW_HEIGHT + 0.5) * width > height * (columns + 0.5) && height > 0) {
    columns++;
  }
  const pitch = width / (columns + 0.5);
  const rise = ROW_HEIGHT * pitch;
  const top = BLEED + (height - (rowsAt(columns) - 1) * rise) / 2;
  return {
    pitch,
    places: rowsAt(columns) * columns,
    place(i: number) {
      const row = Math.floor(i / columns);
      return [BLEED + ((i % columns) + 0.5 + (row % 2) / 2) * pitch, top + row * rise];
    },
    nearest(x: number, y: number): number {
      const row = Math.max(0, Math.round((y - top) / rise));
      const column = Math.floor((x - BLEED) / pitch - (row % 2) / 2);
      return row * columns + Math.max(0, Math.min(columns - 1, column));
    },
    /** The height just under the row in which so many bytes end. */
    under: (bytes: number) => top + (Math.ceil(bytes / columns) - 0.5) * rise,
  };
}
type Layout = ReturnType<typeof layOut>;

function drawLandmarks(pen: CanvasRenderingContext2D, { under }: Layout, right: number): void {
  let lowest = Infinity;
  for (const { label, bytes } of LANDMARKS) {
    const y = Math.round(under(bytes));
    if (y + LABEL_HEIGHT > lowest) continue;
    lowest = y;
    const width = pen.measureText(label).width + 14;
    pen.fillStyle = '#9fb0ff';
    pen.fillRect(BLEED, y, right - BLEED, 1);
    pen.beginPath();
    pen.roundRect(right - width, y, width, LABEL_HEIGHT, [0, 0, 6, 6]);
    pen.fill();
    pen.fillStyle = '#0a1060';
    pen.fillText(label, right - width + 7, y + 12);
  }
}

export class ByteMap {
  readonly #canvas: HTMLCanvasElement;
  #bytes: Uint8Array = new Uint8Array();
  #marked: number[] = [];
  /** The values on screen, and those that the sweep under way set out from. */
  #shown = new Float32Array(ROOM);
  #before = new Float32Array(ROOM);
  #sweepStart = 0;
  #frame = 0;

  constructor(canvas: HTMLCanvasElement, onPick: (byte: number) => void) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#draw()).observe(canvas);
    canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const byte = this.#layOut().nearest(offsetX, offsetY);
      if (byte < this.#bytes.length) onPick(byte);
    });
  }

  get zoomedOut(): boolean {
    return this.#bytes.length > ROOM;
  }

  /** `marked` are the places of the bytes to ring. */
  show(bytes: Uint8Array, marked: number[]): void {
    this.#bytes = bytes;
    this.#marked = marked;
    this.#before = this.#shown.slice();
    this.#sweepStart = performance.now();
    this.#draw();
  }

  #layOut(): Layout {
    return layOut(this.#canvas, Math.max(ROOM, this.#bytes.length));
  }

  #draw(): void {
    const layout = this.#layOut();
    const { pitch, place, places } = layout;
    const canvas = this.#canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const disc = (i: number, radius: number) => {
      const [x, y] = place(i);
      pen.beginPath();
      pen.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
    };
    // Far quicker than a disc, and no different at a pixel or two.
    const speck = (i: number, radius: number) => {
      const [x, y] = place(i);
      pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    };

    const still = quiet.matches || this.zoomedOut;
    const sweep = still ? 1 : (performance.now() - this.#sweepStart) / SWEEP_MILLISECONDS;
    pen.fillStyle = style.color;
    for (const [i, byte] of this.#bytes.entries()) {
      let value = byte / 255;
      if (!this.zoomedOut) {
        const arrived = Math.max(0, Math.min(1, 2 * sweep - place(i)[0] / width));
        value = this.#shown[i] = this.#before[i] + (value - this.#before[i]) * arrived;
      }
      pen.globalAlpha = 0.45 + 0.55 * value;
      const radius = pitch * (0.12 + 0.33 * value ** 2);
      if (pitch < 3) speck(i, radius);
      else {
        disc(i, radius);
        pen.fill();
      }
    }
    pen.globalAlpha = 0.3;
    for (let i = this.#bytes.length; i < places; i++) speck(i, pitch * 0.11);

    pen.globalAlpha = 1;
    pen.font = `600 10.5px ${style.fontFamily}`;
    drawLandmarks(pen, layout, width - BLEED);
    pen.fillStyle = pen.strokeStyle = style.getPropertyValue('--mark');
    pen.lineWidth = 2.5;
    for (const i of this.#marked) {
      disc(i, Math.max(4, pitch * 0.5));
      pen.fill();
      disc(i, BLEED - pen.lineWidth);
      pen.stroke();
    }

    cancelAnimationFrame(this.#frame);
    if (sweep < 1) this.#frame = requestAnimationFrame(() => this.#draw());
  }
}
