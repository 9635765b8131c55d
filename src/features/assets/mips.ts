import { printSettings } from '../../objects/art/asset-settings';
import { textureCure, type TextureCure, type TextureFacts } from '../../objects/art/rules';

/** How to switch a texture's mips on, if its setting has them off. The size is no obstacle: the engine makes mips for any. */
export function mipAdvice(texture: TextureFacts): string | undefined {
  if (texture.mip_gen_settings !== 'TMGS_NO_MIPMAPS') return undefined;
  const isOdd = texture.power_of_two_mode === 'NONE' && texture.source.some((side) => Math.log2(side) % 1);
  const wanted: TextureCure = {
    ...(isOdd && { power_of_two_mode: 'STRETCH_TO_POWER_OF_TWO' }),
    mip_gen_settings: 'TMGS_FROM_TEXTURE_GROUP',
    ...(texture.never_stream && { never_stream: false }),
  };
  // Stretching can make it large enough for Epic's rules to apply.
  const settings = printSettings({ ...wanted, ...textureCure({ ...texture, ...wanted }) });
  return `no mips, which suits a widget but can shimmer on a distant mesh. The settings for mips are ${settings}`;
}
