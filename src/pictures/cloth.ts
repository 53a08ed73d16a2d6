import { sprite, strokeBox, type Pen } from './shapes.ts';
import { HEIGHT, MIDDLE, WIDTH } from './style.ts';

/** From the middle of the table to its edges. */
const CLOTHS = {
  green: ['#1f7a50', '#0b3d29'],
  gloom: ['#38356b', '#121128'],
  slate: ['#16382c', '#0d241c'],
} as const;

export function drawCloth(pen: Pen, cloth: keyof typeof CLOTHS): void {
  const table = sprite(cloth, WIDTH, HEIGHT, (brush) => {
    const light = brush.createRadialGradient(MIDDLE, HEIGHT / 2, 40, MIDDLE, HEIGHT / 2, 460);
    CLOTHS[cloth].forEach((colour, stop) => light.addColorStop(stop, colour));
    brush.fillStyle = light;
    brush.fillRect(0, 0, WIDTH, HEIGHT);
    const border = { x: MIDDLE, y: HEIGHT / 2, width: WIDTH - 18, height: HEIGHT - 18 };
    strokeBox(brush, border, 'rgba(244, 198, 77, 0.45)', 2, 16);
  });
  pen.drawImage(table, 0, 0);
}
