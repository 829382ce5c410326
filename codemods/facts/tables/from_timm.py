"""The last layer of timm's common classifiers, and its input width. Written by scripts/timm_table.py."""

_MODELS = {
    ("classifier", 1024): """
        densenet121 densenetblur121d efficientnetv2_rw_t mobilenetv1_100 mobilenetv1_100h mobilenetv3_small_050
        mobilenetv3_small_075 mobilenetv3_small_100 tf_mobilenetv3_small_075 tf_mobilenetv3_small_100
        tf_mobilenetv3_small_minimal_100
    """,
    ("classifier", 1280): """
        efficientnet_b0 efficientnet_b1 efficientnet_b1_pruned efficientnet_em efficientnet_es efficientnet_es_pruned
        efficientnet_lite0 mobilenetv1_125 mobilenetv2_050 mobilenetv2_100 mobilenetv2_110d mobilenetv2_120d
        mobilenetv3_large_100 mobilenetv3_large_150d mobilenetv3_rw mobilenetv4_conv_aa_large
        mobilenetv4_conv_blur_medium mobilenetv4_conv_large mobilenetv4_conv_medium mobilenetv4_conv_small
        mobilenetv4_conv_small_050 mobilenetv4_hybrid_large mobilenetv4_hybrid_medium tf_efficientnet_b0
        tf_efficientnet_b1 tf_efficientnet_cc_b0_4e tf_efficientnet_cc_b0_8e tf_efficientnet_cc_b1_8e tf_efficientnet_em
        tf_efficientnet_es tf_efficientnet_lite0 tf_efficientnet_lite1 tf_efficientnet_lite2 tf_efficientnet_lite3
        tf_efficientnet_lite4 tf_efficientnetv2_b0 tf_efficientnetv2_b1 tf_efficientnetv2_l tf_efficientnetv2_m
        tf_efficientnetv2_s tf_efficientnetv2_xl tf_mobilenetv3_large_075 tf_mobilenetv3_large_100
        tf_mobilenetv3_large_minimal_100
    """,
    ("classifier", 1344): """
        mobilenet_edgetpu_v2_m
    """,
    ("classifier", 1408): """
        efficientnet_b2 efficientnet_b2_pruned tf_efficientnet_b2 tf_efficientnetv2_b2
    """,
    ("classifier", 1536): """
        efficientnet_b3 efficientnet_b3_pruned efficientnet_el efficientnet_el_pruned tf_efficientnet_b3
        tf_efficientnet_el tf_efficientnetv2_b3
    """,
    ("classifier", 1664): """
        densenet169
    """,
    ("classifier", 1792): """
        efficientnet_b4 efficientnetv2_rw_s mobilenetv2_140 tf_efficientnet_b4
    """,
    ("classifier", 1920): """
        densenet201
    """,
    ("classifier", 2048): """
        efficientnet_b5 efficientnet_x_b5 mobilenetv5_300m tf_efficientnet_b5
    """,
    ("classifier", 2152): """
        efficientnetv2_rw_m
    """,
    ("classifier", 2208): """
        densenet161
    """,
    ("classifier", 2304): """
        tf_efficientnet_b6
    """,
    ("classifier", 2456): """
        efficientnet_h_b5
    """,
    ("classifier", 2560): """
        tf_efficientnet_b7
    """,
    ("classifier", 2816): """
        tf_efficientnet_b8
    """,
    ("classifier", 5504): """
        tf_efficientnet_l2
    """,
    ("fc", 512): """
        resnet10t resnet18 resnet18d resnet34 resnet34d
    """,
    ("fc", 2048): """
        resnet14t resnet26 resnet26d resnet26t resnet50 resnet50_gn resnet50c resnet50d resnet50s resnet101 resnet101c
        resnet101d resnet101s resnet152 resnet152c resnet152d resnet152s resnet200d resnetaa50 resnetaa50d resnetaa101d
        resnetblur50 resnetrs50 resnetrs101 resnetrs152 resnetrs200 resnetrs270 resnetrs350 resnetrs420 resnext50_32x4d
        resnext50d_32x4d resnext101_32x4d resnext101_32x8d resnext101_32x16d resnext101_32x32d resnext101_64x4d
        seresnet50 seresnet152d seresnext26d_32x4d seresnext26t_32x4d seresnext50_32x4d seresnext101_32x4d
        seresnext101_32x8d seresnext101_64x4d seresnext101d_32x8d seresnextaa101d_32x8d seresnextaa201d_32x8d
        wide_resnet50_2 wide_resnet101_2
    """,
    ("head", 192): """
        deit_tiny_patch16_224 vit_pe_core_tiny_patch16_384 vit_pe_spatial_tiny_patch16_512 vit_tiny_patch16_224
        vit_tiny_patch16_384 vit_tiny_patch16_dinov3_qkvb vit_tiny_r_s16_p8_224 vit_tiny_r_s16_p8_384
    """,
    ("head", 256): """
        vit_dpwee_patch16_reg1_gap_256 vit_dwee_patch16_reg1_gap_256 vit_pwee_patch16_reg1_gap_256
        vit_wee_patch16_reg1_gap_256 vit_xsmall_patch16_clip_224
    """,
    ("head", 320): """
        vit_dlittle_patch16_reg1_gap_256 vit_little_patch16_reg1_gap_256 vit_little_patch16_reg4_gap_256
    """,
    ("head", 384): """
        deit3_small_patch16_224 deit3_small_patch16_384 deit_small_patch16_224 vit_pe_core_small_patch16_384
        vit_pe_spatial_small_patch16_512 vit_relpos_small_patch16_224 vit_small_patch8_224 vit_small_patch14_dinov2
        vit_small_patch14_reg4_dinov2 vit_small_patch16_224 vit_small_patch16_384 vit_small_patch16_dinov3
        vit_small_patch16_dinov3_qkvb vit_small_patch16_lingbot vit_small_patch16_rope_224
        vit_small_patch16_rope_ape_224 vit_small_patch16_rope_mixed_224 vit_small_patch16_rope_mixed_ape_224
        vit_small_patch32_224 vit_small_patch32_384 vit_small_plus_patch16_dinov3 vit_small_plus_patch16_dinov3_qkvb
        vit_small_r26_s32_224 vit_small_r26_s32_384 vit_srelpos_small_patch16_224
    """,
    ("head", 512): """
        deit3_medium_patch16_224 vit_medium_patch16_clip_224 vit_medium_patch16_gap_240 vit_medium_patch16_gap_256
        vit_medium_patch16_gap_384 vit_medium_patch16_reg1_gap_256 vit_medium_patch16_reg4_gap_256
        vit_medium_patch16_rope_reg1_gap_256 vit_medium_patch32_clip_224 vit_mediumd_patch16_reg4_gap_256
        vit_mediumd_patch16_reg4_gap_384 vit_mediumd_patch16_rope_reg1_gap_256 vit_relpos_medium_patch16_224
        vit_relpos_medium_patch16_cls_224 vit_relpos_medium_patch16_rpn_224 vit_srelpos_medium_patch16_224
    """,
    ("head", 640): """
        vit_betwixt_patch16_reg1_gap_256 vit_betwixt_patch16_reg4_gap_256 vit_betwixt_patch16_reg4_gap_384
        vit_betwixt_patch16_rope_reg4_gap_256 vit_betwixt_patch32_clip_224
    """,
    ("head", 768): """
        deit3_base_patch16_224 deit3_base_patch16_384 deit_base_patch16_224 deit_base_patch16_384 vit_base_mci_224
        vit_base_patch8_224 vit_base_patch14_dinov2 vit_base_patch14_reg1_tipsv2 vit_base_patch14_reg4_dinov2
        vit_base_patch16_224 vit_base_patch16_224_miil vit_base_patch16_384 vit_base_patch16_clip_224
        vit_base_patch16_clip_384 vit_base_patch16_clip_quickgelu_224 vit_base_patch16_dinov3
        vit_base_patch16_dinov3_qkvb vit_base_patch16_lingbot vit_base_patch16_radio_v3 vit_base_patch16_rope_224
        vit_base_patch16_rope_ape_224 vit_base_patch16_rope_mixed_224 vit_base_patch16_rope_mixed_ape_224
        vit_base_patch16_rope_reg1_gap_256 vit_base_patch16_rpn_224 vit_base_patch16_sapiens2
        vit_base_patch16_siglip_224 vit_base_patch16_siglip_256 vit_base_patch16_siglip_384 vit_base_patch16_siglip_512
        vit_base_patch16_siglip_gap_224 vit_base_patch16_siglip_gap_256 vit_base_patch16_siglip_gap_384
        vit_base_patch16_siglip_gap_512 vit_base_patch32_224 vit_base_patch32_384 vit_base_patch32_clip_224
        vit_base_patch32_clip_256 vit_base_patch32_clip_384 vit_base_patch32_clip_448
        vit_base_patch32_clip_quickgelu_224 vit_base_patch32_siglip_256 vit_base_patch32_siglip_gap_256
        vit_base_r50_s16_224 vit_base_r50_s16_384 vit_pe_core_base_patch16_224 vit_pe_spatial_base_patch16_512
        vit_relpos_base_patch16_224 vit_relpos_base_patch16_clsgap_224
    """,
    ("head", 832): """
        vit_so150m2_patch16_reg1_gap_256 vit_so150m2_patch16_reg1_gap_384 vit_so150m2_patch16_reg1_gap_448
    """,
    ("head", 896): """
        vit_base_patch16_plus_clip_240 vit_relpos_base_patch32_plus_rpn_256 vit_so150m_patch16_reg4_gap_256
        vit_so150m_patch16_reg4_gap_384
    """,
    ("head", 1024): """
        deit3_large_patch16_224 deit3_large_patch16_384 vit_intern300m_patch14_448 vit_large_patch14_clip_224
        vit_large_patch14_clip_336 vit_large_patch14_clip_quickgelu_224 vit_large_patch14_clip_quickgelu_336
        vit_large_patch14_dinov2 vit_large_patch14_reg1_tipsv2 vit_large_patch14_reg4_dinov2 vit_large_patch16_224
        vit_large_patch16_384 vit_large_patch16_dinov3 vit_large_patch16_dinov3_qkvb vit_large_patch16_lingbot
        vit_large_patch16_radio_v3 vit_large_patch16_rope_224 vit_large_patch16_rope_ape_224
        vit_large_patch16_rope_mixed_224 vit_large_patch16_rope_mixed_ape_224 vit_large_patch16_sapiens2
        vit_large_patch16_siglip_256 vit_large_patch16_siglip_384 vit_large_patch16_siglip_512
        vit_large_patch16_siglip_gap_256 vit_large_patch16_siglip_gap_384 vit_large_patch16_siglip_gap_512
        vit_large_patch32_224 vit_large_patch32_384 vit_large_r50_s32_224 vit_large_r50_s32_384
        vit_pe_core_large_patch14_336 vit_pe_lang_large_patch14_448 vit_pe_spatial_large_patch14_448
    """,
    ("head", 1152): """
        vit_so400m_patch14_reg1_tipsv2 vit_so400m_patch14_siglip_224 vit_so400m_patch14_siglip_378
        vit_so400m_patch14_siglip_384 vit_so400m_patch14_siglip_gap_224 vit_so400m_patch14_siglip_gap_378
        vit_so400m_patch14_siglip_gap_384 vit_so400m_patch14_siglip_gap_448 vit_so400m_patch14_siglip_gap_896
        vit_so400m_patch16_radio_v4 vit_so400m_patch16_siglip_256 vit_so400m_patch16_siglip_384
        vit_so400m_patch16_siglip_512 vit_so400m_patch16_siglip_gap_256 vit_so400m_patch16_siglip_gap_384
        vit_so400m_patch16_siglip_gap_512
    """,
    ("head", 1280): """
        deit3_huge_patch14_224 vit_huge_patch14_224 vit_huge_patch14_clip_224 vit_huge_patch14_clip_336
        vit_huge_patch14_clip_378 vit_huge_patch14_clip_quickgelu_224 vit_huge_patch14_clip_quickgelu_378
        vit_huge_patch14_gap_224 vit_huge_patch16_gap_448 vit_huge_patch16_radio_v3 vit_huge_patch16_radio_v4
        vit_huge_patch16_sapiens2 vit_huge_plus_patch16_dinov3 vit_huge_plus_patch16_dinov3_qkvb
    """,
    ("head", 1408): """
        vit_giant_patch14_clip_224 vit_giant_patch16_gap_224
    """,
    ("head", 1536): """
        vit_giant_patch14_dinov2 vit_giant_patch14_reg1_tipsv2 vit_giant_patch14_reg4_dinov2 vit_giant_patch16_lingbot
        vit_giant_patch16_radio_v3 vit_giant_patch16_sapiens2 vit_giantopt_patch16_siglip_256
        vit_giantopt_patch16_siglip_384 vit_giantopt_patch16_siglip_gap_256 vit_giantopt_patch16_siglip_gap_384
        vit_pe_core_gigantic_patch14_448 vit_pe_lang_gigantic_patch14_448 vit_pe_spatial_gigantic_patch14_448
    """,
    ("head", 1664): """
        vit_gigantic_patch14_clip_224 vit_gigantic_patch14_clip_378 vit_gigantic_patch14_clip_quickgelu_224
    """,
    ("head", 2432): """
        vit_5b_patch16_sapiens2
    """,
    ("head", 4096): """
        vit_7b_patch16_dinov3
    """,
}
TIMM_HEADS = {name: head for head, names in _MODELS.items() for name in names.split()}
