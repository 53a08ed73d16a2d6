import type { Picture, PictureFile } from '../src/pictures/picture.ts';
import type { Dependencies } from './dependencies.ts';

export type Painting = Pick<Dependencies, 'painter' | 'log'>;

/** A message goes without its picture if that fails, or if the painter is behind. */
export async function optionalPicture(
  { painter, log }: Painting,
  picture: Picture | undefined,
): Promise<PictureFile | undefined> {
  try {
    return picture && (await painter.paint(picture));
  } catch (error) {
    log.error({ error }, 'picture not painted');
    return undefined;
  }
}
