// Adds a picture to a message, for any feature. A picture is optional: the message goes out without it if need be.

import { picture, type Part, type View } from '../src/core/discord/view.ts';
import type { Picture, PictureFile } from '../src/pictures/picture.ts';
import type { Dependencies } from './feature.ts';

export type Painting = Pick<Dependencies, 'painter' | 'log'>;

/** Returns undefined if painting fails or the painter is overloaded, so that the message is sent without a picture. */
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

/** A message with a picture. Its text says all that the picture does, so it can be sent without it. */
export interface IllustratedView {
  readonly picture?: Picture;
  /** The picture's alternative text. */
  readonly description: string;
  readonly view: (picture?: Part) => View;
}

export async function paintView(painting: Painting, message: IllustratedView): Promise<View> {
  const file = await optionalPicture(painting, message.picture);
  return file ? { ...message.view(picture(file, message.description)), files: [file] } : message.view();
}
